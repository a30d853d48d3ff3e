version: v2
lint:
  use:
    - STANDARD
breaking:
  use:
    - FILE
    - FIELD_NO_DELETE_UNLESS_NUMBER_RESERVED
  ignore:
    - almanac/v1/relay.proto
  except:
    - FIELD_NO_DELETE
