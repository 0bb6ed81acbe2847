"""Rooms: one game on the server, played from several browsers."""
