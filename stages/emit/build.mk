# The site's pages, styles and scripts are compiled into emit alone.
SITE_ASSETS := $(sort $(wildcard stages/emit/site/assets/*))

$(BIN)/emit: $(BUILD)/site-assets.o

$(BUILD)/site-assets.o: scripts/embed.sh $(SITE_ASSETS) stages/emit/site/assets | $(BUILD)/requirements-met
	@scripts/embed.sh $(SITE_ASSETS) >$(BUILD)/site-assets.c
	$(CC) $(C_OPTIONS) $(CFLAGS) -fno-lto -DEMBEDDED_FILES=SITE_ASSETS -c -o $@ $(BUILD)/site-assets.c
