"""Reading booklets: pictures in, rows out. Only `pictures` and `pages` bring in OpenCV."""
