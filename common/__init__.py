"""What every app needs and none owns. It has no models, and imports no app."""
