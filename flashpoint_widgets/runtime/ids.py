import secrets


def new_id() -> str:
    """Tells one kept scene or battle from another, across tabs and files."""
    return secrets.token_hex(6)
