interface-text-broken = पंक्ति { $line } Fluent के नियमों के अनुसार नहीं है: { $cause }
not-an-id = “{ $text }” हलमा की लिखी हुई पहचान नहीं है
