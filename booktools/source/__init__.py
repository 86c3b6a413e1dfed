"""The book as data, without Sphinx: its notebooks, markup, editions, references and glossary."""
