# The gazetteer is made from the system's GeoNames and iso-codes files, and compiled into enrich alone.
ISO_CODES ?= /usr/share/iso-codes/json

$(BIN)/enrich: $(BUILD)/places.o

$(BUILD)/places.tsv: stages/enrich/places.sh $(wildcard $(GEONAMES)/*.txt $(ISO_CODES)/iso_3166-*.json) \
		| $(BUILD)/requirements-met
	$< $(GEONAMES) $(ISO_CODES) >$@

$(BUILD)/places.o: $(BUILD)/places.tsv scripts/embed.sh
	@scripts/embed.sh $< >$(BUILD)/places.c
	$(CC) $(C_OPTIONS) $(CFLAGS) -fno-lto -DEMBEDDED_FILES=PLACE_FILES -c -o $@ $(BUILD)/places.c
