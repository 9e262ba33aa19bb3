"""Sites on the map: what they hold, who knows of them, and marching on them."""
