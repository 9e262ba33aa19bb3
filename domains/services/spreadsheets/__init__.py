"""Reading a GM's CSV or xlsx file, for the roster, the event table and the map."""
