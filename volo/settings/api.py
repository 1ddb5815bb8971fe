"""The API and the open data."""

CORS_URLS_REGEX = r"^/api/v1/"
