interface-text-broken = line { $line } is not valid Fluent: { $cause }
not-an-id = “{ $text }” is not an id that Halma wrote
