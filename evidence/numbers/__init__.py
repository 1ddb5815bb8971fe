"""The one reader of numbers: in any text, in a headline, and in a measure's value."""
