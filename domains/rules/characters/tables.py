"""The bounded figures of the systems' tables."""

from typing import Annotated

from pydantic import Field

Figure = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]
