"""The files that a host brings and takes away: lists of names, sign-in cards and spreadsheets."""
