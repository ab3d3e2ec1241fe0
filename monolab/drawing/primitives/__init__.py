"""What every picture is made of: shapes, text, colours and PNGs."""
