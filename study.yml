# What this study collects. Thresholds are the vars of dbt_project.yml, lists are in seeds/,
# and keys belong in the environment or in .env.

title: Citation audit

# Sites see these in the User-Agent. CITEAUDIT_CONTACT overrides the address.
contact: ""
research_url: ""

# The most that one snapshot may spend, over every paid stage. The published study cost $28.67.
max_cost_usd: 40

# The published study's engines. All three are being retired; each note gives the replacement.
engines:
  # Replacement: provider perplexity, model perplexity/sonar, web_search true.
  - provider: openrouter
    model: perplexity/sonar
  # Perplexity's Agent API has no sonar-pro. Nearest: provider perplexity, `preset: low` in place of the model.
  - provider: openrouter
    model: perplexity/sonar-pro
  # `:online` is deprecated, and GPT-4.1 is due to shut down on 14 January 2027.
  # Replacement: model openai/gpt-5.2, web_search true.
  - provider: openrouter
    model: openai/gpt-4.1:online

# To add a model's second opinion, remove the brackets and uncomment a judge. The first runs on this machine, with no
# key and at no cost, and needs citeaudit's `local` extra. The second is the published study's.
judges: []
#  - provider: local
#  - provider: openrouter
#    model: google/gemini-2.5-flash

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
