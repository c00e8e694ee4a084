"""Reading word lists as people write them: from a file, through its lines and tables, to words and clues."""
