; What JavaScript and TypeScript share.
(comment) @comment
[(string_fragment) (regex_pattern)] @string
(import_statement) @import
(export_statement source: (string)) @import
(variable_declarator
  value: (call_expression function: (identifier) @_call (#eq? @_call "require"))) @import

; Parts
(formal_parameters (_) @parameter)
(arrow_function parameter: (_) @parameter @parameter.name)
[(arrow_function) (function_expression) (function_declaration) (method_definition)] @closure
(object_pattern) @bound
(yield_expression) @yielded
(return_statement (_) @returned)
(arrow_function body: (expression) @returned)
(arguments) @arguments
(throw_statement (_) @raised)

; Defaults
(assignment_expression left: [(identifier) @key (member_expression property: (_) @key)] right: (_) @assigned)
(pair key: (_) @key value: (_) @assigned)
(binary_expression left: [(identifier) @key (member_expression property: (_) @key)] ["??" "||"] right: (_) @fallback)
(augmented_assignment_expression
  left: [(identifier) @key (member_expression property: (_) @key)] ["??=" "||="] right: (_) @fallback)
(ternary_expression
  condition: (member_expression object: (_) @_object property: (_) @key) alternative: (_) @fallback
  (#eq? @_object "process.env"))
(object_assignment_pattern left: (_) @key right: (_) @option)

; Definitions
(generator_function_declaration name: (_) @name parameters: (_) @parameters) @function
(class_declaration name: (_) @name (class_heritage)? @bases) @class
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function parameters: (_) @parameters)
          (arrow_function parameter: (_) @parameters)
          (function_expression parameters: (_) @parameters)]) @function
(pair
  key: (property_identifier) @name
  value: [(arrow_function parameters: (_) @parameters)
          (function_expression parameters: (_) @parameters)]) @function
(variable_declarator name: (identifier) @name value: (_)? @value) @variable
(pair key: (property_identifier) @name value: (_) @value) @variable
(assignment_expression
  left: (member_expression object: (this) property: (_) @name) right: (_) @value) @field
[(arrow_function) (function_expression)] @body
