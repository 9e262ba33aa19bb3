"""What is coming: one page, with the forms for scheduled events and clocks."""
