"""The first start, the Settings pages, and getting back in."""
