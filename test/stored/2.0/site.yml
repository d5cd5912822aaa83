state/sites/public-4b4bbcbd/memory/agents/agent/MEMORY.md: |+
  # Memory

state/sites/public-4b4bbcbd/memory/agents/agent/SOUL.md: |
  # Identity

  You look after this WordPress site. Check before you claim, and say what you did not check.
state/sites/public-4b4bbcbd/memory/shared/RULES.md: |
  # Rules

  - Ask before you delete or publish content, or change who can sign in.
state/sites/public-4b4bbcbd/memory/shared/SITE.md: |
  # The site

  Generated from the live site; edits are overwritten.

  - Name: `Sample site`
  - Address: `http://127.0.0.1:42097`
  - WordPress 6.1.17 on PHP 8.2
  - Public post types: `post`, `page`, `attachment`

  ## Themes

  - `Twenty Twenty-Three 1.0`, `twentytwentythree`, active

  ## Plugins

  None.
state/sites/public-4b4bbcbd/memory/user/USER.md: |
  # The user

  Nothing is recorded yet.
state/sites/public-4b4bbcbd/site.json: |
  {
    "format": 1,
    "path": "/fixture-root/public",
    "choices": {
      "dataMachine": false,
      "local": true,
      "project": "/fixture-root/greeter",
      "runtime": [
        "claude-code"
      ]
    },
    "probe": "7b047922-907d-464e-a158-6396942e9d0c",
    "installed": [],
    "view": {
      "layout": {
        "root": "/fixture-root/public/",
        "content": "/fixture-root/public/wp-content/",
        "plugins": "/fixture-root/public/wp-content/plugins/",
        "themes": "/fixture-root/public/wp-content/themes/",
        "muPlugins": "/fixture-root/public/wp-content/mu-plugins/",
        "uploads": "/fixture-root/public/wp-content/uploads/",
        "config": "/fixture-root/public/wp-config.php"
      },
      "url": "http://127.0.0.1:42097",
      "multisite": false,
      "mode": "workspace",
      "owned": [],
      "uncaptured": [],
      "logs": [],
      "governing": [
        "/fixture-root/state/sites/public-4b4bbcbd/site.json",
        "/fixture-root/state/sites/public-4b4bbcbd/owned-sources",
        "/fixture-root/state/sites/public-4b4bbcbd/bin/",
        "/fixture-root/state/sites/public-4b4bbcbd/tokens/",
        "/fixture-root/state/sites/public-4b4bbcbd/captures.git/"
      ],
      "program": "/fixture-root/state/sites/public-4b4bbcbd/bin/lineclear",
      "project": "/fixture-root/greeter",
      "memory": [
        {
          "name": "SITE.md",
          "path": "/fixture-root/state/sites/public-4b4bbcbd/memory/shared/SITE.md"
        },
        {
          "name": "RULES.md",
          "path": "/fixture-root/state/sites/public-4b4bbcbd/memory/shared/RULES.md"
        },
        {
          "name": "SOUL.md",
          "path": "/fixture-root/state/sites/public-4b4bbcbd/memory/agents/agent/SOUL.md"
        },
        {
          "name": "USER.md",
          "path": "/fixture-root/state/sites/public-4b4bbcbd/memory/user/USER.md"
        },
        {
          "name": "MEMORY.md",
          "path": "/fixture-root/state/sites/public-4b4bbcbd/memory/agents/agent/MEMORY.md"
        }
      ],
      "dataMachine": false,
      "claudeProvider": false
    },
    "written": {
      "/fixture-root/public/.claude/settings.json": [
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/.codex/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/.agents/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/.claude/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-admin/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/index.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/.htaccess)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/.user.ini)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/AGENTS.md)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/CLAUDE.md)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/MEMORY.md)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/.mcp.json)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/xmlrpc.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/.opencode/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-cron.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-load.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-mail.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-includes/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-login.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-signup.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/opencode.json)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-config.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/opencode.jsonc)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-activate.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-settings.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/CLAUDE.local.md)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-trackback.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-links-opml.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/db.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-blog-header.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/AGENTS.override.md)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/themes/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/plugins/**)\"}",
        "{\"at\":[\"permissions\",\"allow\"],\"item\":\"Edit(//fixture-root/public/wp-content/uploads/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-comments-post.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-config-sample.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/index.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/languages/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/install.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/sunrise.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/mu-plugins/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/db-error.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/php-error.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/maintenance.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/object-cache.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/advanced-cache.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/state/sites/public-4b4bbcbd/bin/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/fatal-error-handler.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/state/sites/public-4b4bbcbd/tokens/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/state/sites/public-4b4bbcbd/site.json)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/state/sites/public-4b4bbcbd/owned-sources)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/state/sites/public-4b4bbcbd/captures.git/**)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/state/sites/public-4b4bbcbd/memory/user/USER.md)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/state/sites/public-4b4bbcbd/memory/shared/SITE.md)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/state/sites/public-4b4bbcbd/memory/shared/RULES.md)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/state/sites/public-4b4bbcbd/memory/agents/agent/SOUL.md)\"}",
        "{\"at\":[\"permissions\",\"allow\"],\"item\":\"Edit(//fixture-root/state/sites/public-4b4bbcbd/memory/agents/agent/MEMORY.md)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/*.php)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Edit(//fixture-root/public/wp-content/*.php)\"}",
        "{\"at\":[\"permissions\",\"allow\"],\"item\":\"Read(//fixture-root/state/sites/public-4b4bbcbd/memory/shared/SITE.md)\"}",
        "{\"at\":[\"permissions\",\"allow\"],\"item\":\"Read(//fixture-root/state/sites/public-4b4bbcbd/memory/shared/RULES.md)\"}",
        "{\"at\":[\"permissions\",\"allow\"],\"item\":\"Read(//fixture-root/state/sites/public-4b4bbcbd/memory/agents/agent/SOUL.md)\"}",
        "{\"at\":[\"permissions\",\"allow\"],\"item\":\"Read(//fixture-root/state/sites/public-4b4bbcbd/memory/user/USER.md)\"}",
        "{\"at\":[\"permissions\",\"allow\"],\"item\":\"Read(//fixture-root/state/sites/public-4b4bbcbd/memory/agents/agent/MEMORY.md)\"}",
        "{\"at\":[\"permissions\",\"allow\"],\"item\":\"Bash(/fixture-root/state/sites/public-4b4bbcbd/bin/lineclear site request *)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear pick*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear requeue*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear done*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear remember*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear notify-requesters*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear site restore*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear resume *--answer*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear resume *--waive*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear resume *--approve*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear resume *--decline*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear run *--allow-edits*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear prove *--allow-edits*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js pick*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js requeue*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js done*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js remember*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js notify-requesters*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js site restore*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js resume *--answer*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js resume *--waive*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js resume *--approve*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js resume *--decline*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js run *--allow-edits*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear.js prove *--allow-edits*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(*lineclear* site setup*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(gh pr merge*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(tea pull* merge*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(tea pr merge*)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(tea pulls m *)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(tea pull m *)\"}",
        "{\"at\":[\"permissions\",\"deny\"],\"item\":\"Bash(tea pr m *)\"}",
        "{\"at\":[\"hooks\",\"SessionStart\"],\"item\":{\"hooks\":[{\"type\":\"command\",\"command\":\"/fixture-root/state/sites/public-4b4bbcbd/bin/lineclear site context SITE.md\"},{\"type\":\"command\",\"command\":\"/fixture-root/state/sites/public-4b4bbcbd/bin/lineclear site context RULES.md\"},{\"type\":\"command\",\"command\":\"/fixture-root/state/sites/public-4b4bbcbd/bin/lineclear site context SOUL.md\"},{\"type\":\"command\",\"command\":\"/fixture-root/state/sites/public-4b4bbcbd/bin/lineclear site context USER.md\"},{\"type\":\"command\",\"command\":\"/fixture-root/state/sites/public-4b4bbcbd/bin/lineclear site context MEMORY.md\"}]}}"
      ]
    }
  }
