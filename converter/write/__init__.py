"""Writers: the documents as Markdown in three flavours, and the folder that holds them."""
