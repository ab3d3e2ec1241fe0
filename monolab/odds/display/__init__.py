"""How results show themselves: tables, reports, series and exports."""
