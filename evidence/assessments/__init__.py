"""What an assessment draft may say, how it compares with the register, and what a judgement may rest on."""
