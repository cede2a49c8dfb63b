# What this study collects. Thresholds are the vars of dbt_project.yml, lists are in seeds/,
# and keys belong in the environment or in .env.

title: Citation audit

# Sites see these in the User-Agent. CITEAUDIT_CONTACT overrides the address.
contact: ""
research_url: ""

# The most that one snapshot may spend, over every paid stage. The published study cost $28.67.
max_cost_usd: 40

# Both need only OPENROUTER_API_KEY. docs/engines.md has other providers, and the published study's engines.
engines:
  # Sonar always searches, and takes no search tool.
  - provider: openrouter
    model: perplexity/sonar
  - provider: openrouter
    model: openai/gpt-6-luna
    web_search: true
    temperature: null
    extra:
      # On another host, OpenRouter may put a different search engine in place of OpenAI's.
      provider: {order: [OpenAI], allow_fallbacks: false}

# To add a model's second opinion, remove the brackets and uncomment a judge. The first runs on this machine, with no
# key and at no cost, and needs citeaudit's `local` extra. The second uses the engines' key.
judges: []
#  - provider: local
#  - provider: openrouter
#    model: google/gemini-3.5-flash-lite
#    temperature: null

providers:
  openrouter:
    format: chat
    dialect: openrouter
    base_url: https://openrouter.ai/api/v1
    key_env: OPENROUTER_API_KEY
  openai:
    format: responses
    base_url: https://api.openai.com/v1
    key_env: OPENAI_API_KEY
  perplexity:
    format: responses
    dialect: perplexity
    base_url: https://api.perplexity.ai/v1
    key_env: PERPLEXITY_API_KEY
  anthropic:
    format: messages
    base_url: https://api.anthropic.com/v1
    key_env: ANTHROPIC_API_KEY
  xai:
    format: responses
    dialect: xai
    base_url: https://api.x.ai/v1
    key_env: XAI_API_KEY
  ollama:
    format: chat
    base_url: http://localhost:11434/v1
    assumed_cost_usd: 0

ask:
  suffix: Answer concisely with specific facts and cite your sources
  concurrency: 8
  repeats: 1

fetch:
  concurrency: 20
  per_host: 4
  timeout_seconds: 10
  retry_timeout_seconds: 30
  obey_robots: true
