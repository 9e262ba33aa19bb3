"""The forecast and the adviser."""
