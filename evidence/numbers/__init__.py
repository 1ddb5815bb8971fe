"""The one reader of numbers: in any text, in a headline, in a measure's value, and in a copy of its source."""
