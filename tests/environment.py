"""Giving the site settings as its environment would, which leaves no edit behind."""


def fix(settings, **values):
    """A blank value takes the variable away."""
    texts = settings.FIXED_SETTINGS | {name: str(value) for name, value in values.items()}
    settings.FIXED_SETTINGS = {name: text for name, text in texts.items() if text}
