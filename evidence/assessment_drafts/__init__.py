"""What an assessment draft may say, and how it compares with the register. Its acts are in `acts/assessing.py`."""
