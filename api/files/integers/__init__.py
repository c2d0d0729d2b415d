"""Files of integers, as people and their tools write them."""
