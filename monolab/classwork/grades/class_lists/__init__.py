"""Class lists, as platforms export them and as teachers type them."""
