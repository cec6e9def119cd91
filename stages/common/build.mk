# The table of time zones is made from the system's GeoNames and tzdata files.
GEONAMES ?= /usr/share/libtimezonemap/ui
ZONEINFO ?= /usr/share/zoneinfo

$(BUILD)/libcommon.a: $(BUILD)/zone-table.o

$(BUILD)/zones.tsv: stages/common/vocab/zones.sh $(wildcard $(GEONAMES)/*.txt $(ZONEINFO)/tzdata.zi) \
		| $(BUILD)/requirements-met
	$< $(GEONAMES) $(ZONEINFO) >$@

$(BUILD)/zone-table.o: $(BUILD)/zones.tsv scripts/embed.sh
	@scripts/embed.sh $< >$(BUILD)/zone-table.c
	$(CC) $(C_OPTIONS) $(CFLAGS) -fno-lto -DEMBEDDED_FILES=ZONE_FILES -c -o $@ $(BUILD)/zone-table.c
