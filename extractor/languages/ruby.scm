(comment) @comment
[(string_content) (heredoc_content)] @string
(call
  !receiver method: (identifier) @_call arguments: (argument_list . (string))
  (#any-of? @_call "require" "require_relative")) @import

; Parts
(method_parameters (_) @parameter)
(method_parameters (identifier) @parameter.name)
(method_parameters (_ name: (_) @parameter.name))
(method_parameters (_ value: (_) @parameter.default))
[(splat_parameter "*" @parameter.rest) (hash_splat_parameter "**" @parameter.rest)]
(block_parameters) @bound
(body_statement) @returned
(argument_list) @arguments

; Defaults
(assignment left: [(identifier) (instance_variable)] @key right: (_) @assigned)
(pair key: (_) @key value: (_) @assigned)
(operator_assignment left: [(identifier) (instance_variable)] @key "||=" right: (_) @fallback)
(call method: (identifier) @_call arguments: (argument_list . (_) @key . (_) @option .) (#eq? @_call "fetch"))

; Definitions
(method name: [(setter name: (_) @name) (identifier) @name (constant) @name (operator) @name]
  parameters: (_)? @parameters) @function
(singleton_method name: [(setter name: (_) @name) (identifier) @name (constant) @name (operator) @name]
  parameters: (_)? @parameters) @function
(class
  name: [(constant) @name (scope_resolution name: (_) @name)] superclass: (_ (_) @bases)?) @class
(module name: [(constant) @name (scope_resolution name: (_) @name)]) @class
(call
  !receiver method: (identifier) @_call arguments: (argument_list . [(constant) (scope_resolution)] @bases)
  (#any-of? @_call "include" "extend" "prepend")) @extension
(call
  !receiver method: (identifier) @_call arguments: (argument_list (simple_symbol) @name)
  (#match? @_call "^([cm]?attr_(reader|writer|accessor)|class_attribute|delegate)$")) @field
(call
  !receiver method: (identifier) @_call arguments: (argument_list . (simple_symbol) @name)
  (#any-of? @_call "alias_method" "define_method")) @field
(alias name: (_) @name) @field
(assignment left: (constant) @name right: (_) @value) @variable
(assignment left: [(instance_variable) (class_variable)] @name right: (_) @value) @field
(operator_assignment left: [(instance_variable) (class_variable)] @name) @field
