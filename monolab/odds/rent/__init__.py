"""Expected rent: the landing odds, weighted by what each landing costs."""
