# Cached records are good only for the code that made them. The tables are checked one by one when a cache is opened.
EXTRACT_SOURCES := $(shell stages/extract/list-code.sh)
C_OPTIONS += -DEXTRACT_SOURCES_CHECKSUM=$(firstword $(shell cat $(EXTRACT_SOURCES) | cksum))ULL

$(BUILD)/stages/extract/refresh.o: $(EXTRACT_SOURCES)
