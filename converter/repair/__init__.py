"""What is done to passages between reading and use: repair, merging of copies, and removal of secrets."""
