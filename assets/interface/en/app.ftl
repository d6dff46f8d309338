interface-text-broken = line { $line } is not valid Fluent: { $cause }
not-an-id = “{ $text }” is not an id that Halma wrote

## Files and disks. Each cause follows the file's name.

in-file = { $file }: { $cause }
file-missing = the file or its folder is not there. If it is on a USB stick, plug that in.
file-exists = a file of this name is already there. Choose another name.
file-is-folder = this is a folder, not a file.
file-forbidden = Halma is not allowed to use it. It may be read-only, or open in another program.
file-read-only = nothing can be saved here: the file is read-only, or was moved or unplugged.
file-busy = another program is busy with it. Try again in a moment.
file-damaged = the file is damaged or cut short ({ $cause }).
disk-full = the disk is full. Make some room and try again; what was saved before is safe.
disk-failed = the disk did not answer ({ $cause }). It may be full or unplugged; what was saved before is safe.
not-a-project = this is not a Halma file.
newer-format = a newer Halma made this file (format { $found }; this one knows { $known }). Update Halma to open it.

## Rows

no-such-row = There is no row { $row }.
empty-text = The text is empty.
row-in-conflict = Row { $row } has two versions. Resolve that first.
split-needs-two-parts = Split the source between two letters, with text on both sides.
nothing-to-join = The next sentence of this document is not here, so there is nothing to join.
already-reshaped = This row has already been split or joined.
