source: s3://landing/tried/*/*.csv
columns:
  sku: text
  price: integer
  day: { type: date, as: "split_part(_file, '/', 2)" }
rejects: { max: 0.01% }
derive:
  sql: select * from loaded where sku not in (select sku from feeds.tried)
deliver:
  to: previewed
  key: [sku]
expect:
  rows: { min: 2 }
