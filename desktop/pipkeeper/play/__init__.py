"""What is going on at the table and what may be done next, as plain data. It imports no Qt."""
