"""Sources, records, editions and judgements, and the editorial acts on them."""
