"""The registrable domain of each cited host, from the public suffix list that tldextract ships."""

import json
from typing import Any

import tldextract


def model(dbt: Any, session: Any) -> Any:
    # With the private suffixes, acme.github.io is a domain of its own and not GitHub's.
    extract = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
    domains = []
    for (host,) in dbt.ref("int_citations").select("host").distinct().fetchall():
        parts = extract(host)
        # The list's own rule for an unknown ending, such as .example, is that the last label is the suffix.
        fallback = host if parts.ipv4 or parts.suffix else ".".join(host.split(".")[-2:])
        domains.append({"host": host, "domain": parts.top_domain_under_public_suffix or fallback})
    sql = """select unnest(from_json(?, '[{"host": "varchar", "domain": "varchar"}]'), recursive := true)"""
    return session.sql(sql, params=[json.dumps(domains)])
