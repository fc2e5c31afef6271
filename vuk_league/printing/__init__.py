"""Everything on paper. WeasyPrint is imported only when a page is laid out."""
