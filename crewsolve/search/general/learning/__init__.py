"""The problem as clauses. They are quicker than the search where one deep obstacle decides the deal."""
