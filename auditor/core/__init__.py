"""What every game and format shares. Nothing here knows a game or a format."""
