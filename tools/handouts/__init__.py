"""PDF handouts of the lessons, their slides and the formula sheet."""
