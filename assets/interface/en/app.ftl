interface-text-broken = line { $line } is not valid Fluent: { $cause }
