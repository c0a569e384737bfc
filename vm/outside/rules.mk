LIBRARIES += -lzstd
BUILD_PACKAGES += libzstd-dev
