"""From words to trees. Each parser extends the one before it.

The order is: parser, phrases, complements, clauses, acts, sentences.
"""
