"""The literature: recipes in SQLite, the labels they give, and the papers behind each."""
