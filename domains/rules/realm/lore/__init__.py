"""What people write of the world: its pages, their Markdown and the links between them."""
