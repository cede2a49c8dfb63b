"""Does the page that an AI answer engine cites say what the sentence says?"""
