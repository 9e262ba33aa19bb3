"""How a map looks, and the map as a picture: drawn by us, or by the GM."""
