"""Files and pipes of any length, read line by line in bounded memory."""
