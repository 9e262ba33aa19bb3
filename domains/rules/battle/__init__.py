"""Units, kit, battles and sieges."""
