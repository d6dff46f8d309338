interface-text-broken = पंक्ति { $line } Fluent के नियमों के अनुसार नहीं है: { $cause }
