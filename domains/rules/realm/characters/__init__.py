"""Characters in the domain game: on thrones, in armies, healing and dying."""
