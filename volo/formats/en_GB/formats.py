DATE_FORMAT = "j F Y"
DATETIME_FORMAT = "j M Y, H:i"
# Not 03/04/2025, which editors in two countries would mean differently.
DATE_INPUT_FORMATS = ["%Y-%m-%d", "%d %B %Y", "%d %b %Y"]
