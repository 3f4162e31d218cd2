"""Case memory: repairs, opportunities and routines that have worked before."""
