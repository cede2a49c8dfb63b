# The fictional example. Its companies, engines, pages and people are invented, and nothing here uses the network.
title: Do three invented engines cite what they say?
contact: nobody@study.example

engines:
  - {name: lantern, provider: recorded, model: fictional/lantern}
  - {name: lantern-pro, provider: recorded, model: fictional/lantern-pro}
  - {name: compass, provider: recorded, model: fictional/compass, web_search: true}

judges:
  - {name: arbiter, provider: recorded, model: fictional/arbiter}

providers:
  recorded: {format: chat, dialect: openrouter, base_url: "https://engines.example/v1"}

ask: {concurrency: 1, repeats: 2}
archive: {base_url: "https://archive.example", requests_per_minute: 1000000}
